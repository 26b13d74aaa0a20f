"""Tables, their log, and the games that are played at them."""
