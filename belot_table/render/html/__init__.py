"""This package makes all the HTML: the viewer, the reports and the parts of the server's pages.

A page draws a deal from "frames", each of which is the table at one moment. The files are:

- `frame` defines a frame. `frames` makes them for a played deal, `partial_frames` makes them for
  a deal from memory, and `failures` adds a scenario's failed expectations to them.
- `viewer` makes the page that steps through games, with `links` for what its address may say.
- `timeline` makes the sequence diagram of a deal's trace, with `open_bonuses` for its bars.
- `report` and `charts` make the page of a match between bots, and `verdict_page` makes the page
  of a checked program.
- `environment` sets up Jinja for templates/, and `faces` says how cards and calls are written.
- static/ has the scripts and styles.
"""
