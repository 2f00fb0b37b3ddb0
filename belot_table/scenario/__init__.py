"""Scenarios are scripted deals and matches. This package reads, writes, replays and checks them.

- The data: `model`, and `partial_model` for a deal from memory. `places` says where in a file a
  thing stands, and `keys` lists a file's keys.
- From a file to a tree of `nodes`: `files` finds and opens it, and `formats` passes it to
  `json_nodes` or to `yaml_nodes`, whose parser `yaml_loader` chooses.
- From a tree to a scenario: `reader`, with `lines`, `auctions`, `tricks`, `figures`,
  `lay_down_line`, `meta`, `partial_text` and `players` for particular keys.
- Filling in what a file leaves out: `sketches`, `sketch_filler`, `other_rules` and `finishing`.
- Replaying and checking: `runner`, `expectations`, `counts` and `patterns`. `own_events` and
  `own_fields` check what a pattern says of a user's own event.
- Writing: `writer` and `yaml_writer`. `schema` describes the format for editors.
- `explanations/` gives the reasons for rulings, and `partial/` rules on a deal from memory.
"""
