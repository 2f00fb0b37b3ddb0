# Differences from the rules that are known. Remove an entry, and it fails again.
format: 2
rules: arena
undecided: [belot_on_ruff, comparison, compare_after, shared_cards, trump_breaks_tie, longer_run_wins,
  rank_breaks_fours, capot_cancels_contra, contra_multiplies_declarations, target, overcall_contra, recontra_ends_auction,
  raise_over_partner, must_undertrump, rounding, round_after_contra, doubled_tie, no_trumps_doubles_capot,
  capot_can_end_match, winner_must_score, contra_multiplies_capot]
games: {deals: 45, digest: bb9cf074}
tested:
  outcome: {given: 45, right: 40, passed: 0}
  points: {given: 45, right: 40, passed: 0}
accepted:
- rule: When an undoubled contract is made, each team writes its own points. In a suit, a team's own total
    rounds up from a last digit of 7. Your program writes 1 more for the declarers.
  figure: points
  deed: writes 1 more for the declarers
  example: 'NS 12 : EW 5, where the rules give NS 11 : EW 5'
  when: [both raw totals end in 1]
  wrong: 5
  right: 0
  seen: [8293c026-b2031b8b, 9d559382-33eefd1c, c3acd090-567d6a3a, f281f6b1-834d7465, fdc35866-fcd95098]
