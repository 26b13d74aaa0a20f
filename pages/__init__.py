"""What a stranger reads first: landing pages, privacy, terms, and what search engines are told."""
