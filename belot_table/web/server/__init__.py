"""This package is the Flask server behind `belot serve`.

Python makes every ruling and every sentence. A page's script only posts its form, and puts the HTML
of the answer in place. The files are:

- The server: `http_server` listens, `app` builds the application, `guard` decides who is let in,
  and `background` runs slow work. `pages` and `rule_form` hold what several pages share.
- House rules: `house_rules` holds those of the command line, and `rule_errors` words their errors.
- The Sheet page, which keeps the score of a real game: `sheet`, `sheet_writing`, `sheet_words`,
  `evening` and `evening_file`.
- The Ask page, which rules on a disputed deal: `ask`, `drafts`, `form_scenarios`,
  `rules_in_force`, `answers`, `belot_question` and `replies`.
- The Play and Watch pages, for games with bots: `lobby`, `play`, `announcements`, `reviews`
  and `watch`.
  `saved_game`, `game_records` and `store` keep those games on disk.

To add a page, write a Flask blueprint called `routes`, and register it in `app`. Its template
extends render/html/templates/base.html. Inline scripts and styles are forbidden.
"""
