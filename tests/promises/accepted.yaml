# Differences from the rules that are known. Remove an entry, and it fails again.
rules: arena
undecided: [compare_after, capot_cancels_contra]
accepted:
- question: score
  figure: points
  when: [under contra, a capot]
  example: 'NS 61 : EW 0, where the rules give NS 70 : EW 0'
