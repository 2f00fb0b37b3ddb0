title: West deals again after four passes, and the deal moves on once it is played
house_rules: [SameDealerAfterPass]
dealer: W
deals:
  - bids: pass pass pass pass
  - contract: hearts by S
    totals: {cards: {NS: 100}}
    expect: {events: [deal_started dealer=W]}
  - bids: pass pass pass pass
    expect: {events: [deal_started dealer=S]}
