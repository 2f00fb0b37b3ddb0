# Differences from the rules that are known. Remove an entry, and it fails again.
rules: arena
undecided: [belot_on_ruff, comparison, compare_after, shared_cards, trump_breaks_tie, longer_run_wins,
  rank_breaks_fours, capot_cancels_contra, contra_multiplies_declarations, target, overcall_contra, recontra_ends_auction,
  raise_over_partner, must_undertrump, rounding, round_after_contra, doubled_tie, no_trumps_doubles_capot,
  capot_can_end_match, winner_must_score]
accepted:
- figure: points
  only: [02c67339, 8acbf799]
  when: []
  example: 'NS 10 : EW 7, where the rules give NS 9 : EW 7'
