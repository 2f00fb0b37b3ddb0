# Differences from the rules that are known. Remove an entry, and it fails again.
rules: arena
undecided: [belot_on_ruff, comparison, compare_after, shared_cards, trump_breaks_tie, longer_run_wins,
  rank_breaks_fours, overcall_contra, recontra_ends_auction, raise_over_partner, must_undertrump]
accepted:
- question: score
  figure: points
  only: ['03714461', 130f8cf1, 159a74ab, 18c038a6, 1de3105f, 2c7c6ad0, 309c559c, 39967e42, 458c2990, 506a99e9,
    6357c0fe, bcdb6be0, d36e7f2d, d7e352c9, ef6b8bae, fa8097b5, fba6454b]
  when: [a tie, both raw totals end in 9]
  example: 'NS 0 : EW 14, where the rules give NS 0 : EW 13'
