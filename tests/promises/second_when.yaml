# Differences from the rules that are known. Remove an entry, and it fails again.
rules: arena
undecided: [belot_on_ruff, comparison, compare_after, shared_cards, trump_breaks_tie, longer_run_wins,
  rank_breaks_fours, overcall_contra, recontra_ends_auction, raise_over_partner, must_undertrump]
accepted:
- question: score
  figure: points
  when: [a tie]
  example: 'NS 14 : EW 0, where the rules give NS 13 : EW 0'
