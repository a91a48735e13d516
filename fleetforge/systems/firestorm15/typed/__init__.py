"""Lists as people type them: lines, then tokens, then phrases, then squadrons."""
