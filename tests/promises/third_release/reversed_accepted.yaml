# Differences from the rules that are known. Remove an entry, and it fails again.
format: 2
rules: arena
undecided: [belot_on_ruff, comparison, compare_after, shared_cards, trump_breaks_tie, longer_run_wins,
  rank_breaks_fours, capot_cancels_contra, contra_multiplies_declarations, target, overcall_contra, recontra_ends_auction,
  raise_over_partner, must_undertrump, rounding, round_after_contra, doubled_tie, no_trumps_doubles_capot,
  capot_can_end_match, winner_must_score, contra_multiplies_capot]
games: {deals: 45, digest: bb9cf074}
tested:
  outcome: {given: 45, right: 6, passed: 0}
  points: {given: 45, right: 6, passed: 0}
accepted:
- rule: When an undoubled contract is made, each team writes its own points. Your program writes other
    figures.
  figure: points
  example: 'EW 7 : NS 15, where the rules give NS 9 : EW 7'
  when: []
  wrong: 39
  right: 6
  seen: [43323e6e-36a544e6]
