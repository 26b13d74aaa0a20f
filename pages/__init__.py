"""What a stranger reads first: games' pages, privacy, terms, and what search engines are told."""
