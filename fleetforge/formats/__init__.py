"""A fleet in and out: TOML, JSON, typed text, sessions, Markdown and HTML."""
