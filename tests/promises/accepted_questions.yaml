# Differences from the rules that are known. Remove an entry, and it fails again.
format: 2
rules: arena
undecided: [belot_on_ruff, comparison, compare_after, shared_cards, trump_breaks_tie, longer_run_wins,
  rank_breaks_fours, overcall_contra, recontra_ends_auction, raise_over_partner, must_undertrump]
questions: {edition: 1, seed: 0, inferred: all}
lacks: []
tested:
  hanging in score questions: {given: 2963, right: 2757, passed: 0}
  outcome in score questions: {given: 2963, right: 2757, passed: 0}
  points in score questions: {given: 2963, right: 2757, passed: 0}
  score in score questions: {given: 2963, right: 2757, passed: 0}
  winner in score questions: {given: 2963, right: 2963, passed: 0}
accepted:
- rule: 'In a tie, the defenders write their own points, and the declarers'' share hangs. In no trumps,
    a team''s own total rounds up from a last digit of 6. In a tie under contra, the whole pot hangs (doubled_tie:
    pot_hangs). The pot is both raw totals together, rounded to the nearest ten. Your program writes 1
    more for the defenders.'
  question: score
  figure: points
  deed: writes 1 more for the defenders
  example: 'NS 14 : EW 0, where the rules give NS 13 : EW 0'
  when: [a tie]
  wrong: 206
  right: 68
  seen: [55e9f6d2-60dd1629]
