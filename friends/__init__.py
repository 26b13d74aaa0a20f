"""Following, challenges and who may send them."""
