# Differences from the rules that are known. Remove an entry, and it fails again.
format: 3
rules: arena
undecided: [belot_on_ruff, comparison, compare_after, shared_cards, trump_breaks_tie, longer_run_wins,
  rank_breaks_fours, capot_cancels_contra, contra_multiplies_declarations, target, overcall_contra, recontra_ends_auction,
  raise_over_partner, must_undertrump, rounding, round_after_contra, doubled_tie, no_trumps_doubles_capot,
  capot_can_end_match, winner_must_score, contra_multiplies_capot]
games: {deals: 14, digest: 689fe615}
tested:
  score: {given: 14, right: 7, passed: 0}
accepted:
- rule: The score and the winner follow from what is written. Here your program gives others. The cause
    may lie in another rule.
  figure: score
  deed: written-differs
  example: 'NS 2, where the rules give NS 1 : EW 15'
  yours: NS 2
  correct: 'NS 1 : EW 15'
  when: []
  wrong: 7
  right: 7
  seen: 17c2137c-996deed4,412b3a80-809423da,4568cd11-93415830,a7f04933-e82c8518,ba87fa28-ba8edfb9,f990d929-b4c5d872,fe19a4fc-e71cbf4b
