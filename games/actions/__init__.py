"""Everything that changes a table: one module for each thing that is done to it."""
