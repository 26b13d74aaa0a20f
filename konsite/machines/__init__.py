"""What makes one site of several `serve` processes that share only PostgreSQL and Redis."""
