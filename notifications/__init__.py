"""One inbox for every app, and its delivery by page, push and mail."""
