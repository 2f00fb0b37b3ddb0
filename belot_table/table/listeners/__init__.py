"""Rule listeners: each hears events, and answers with events."""
