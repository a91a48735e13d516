"""A fleet as text, Markdown, a printed roster or a session."""
