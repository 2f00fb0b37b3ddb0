"""`belot referee`: the table behind an app in any language, as one JSON object a line."""
