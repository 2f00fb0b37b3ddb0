title: An evening on paper
score: {NS: 20, EW: 30}
deals:
  - written: {NS: 5, EW: 11}
  - written: {NS: 0, EW: 13, hanging: 13}
  - written: {NS: 0, EW: 48, capot: EW}
expect: {score: {NS: 25, EW: 102}}
