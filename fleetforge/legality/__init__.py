"""Whether a fleet is allowed: one small function a rule, findings, caps and events."""
