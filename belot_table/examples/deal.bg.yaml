# yaml-language-server: $schema=.belot-schema.json
#
# Опитайте: belot replay deal.yaml --lang bg
#           belot why deal.yaml --lang bg
#           belot view deal.yaml -o deal.html --lang bg
#
# Картите може да се пишат като Д♥, Q♥ или QH.
title: Юг цака с попа и губи белота
rules: arena  # или classic
dealer: Юг  # редът е Юг, Изток, Север, Запад, затова Изток обявява и играе пръв
hands:  # първите пет карти са тези от наддаването
  Юг: П♠ Д♠ 7♠ В♥ П♥ 10♣ 9♣ 10♥
  Изток: В♣ А♣ А♥ 8♦ П♣ 8♥ А♦ 9♦
  Север: 10♠ Д♦ В♠ Д♥ 7♥ 8♣ 10♦ 7♦
  Запад: 7♣ Д♣ 8♠ П♦ 9♠ А♠ 9♥ В♦
bids: пас пас пас пика пас пас пас
tricks:  # всяка взятка от първата си карта; може да спрете на коя да е карта
  - А♦ 7♦ В♦ П♠(белот)
  - Д♠ 9♦ 10♠ А♠
  - П♦ 7♠ 8♦ 10♦
  - П♥ А♥ Д♥ 9♥
  - В♣ 8♣ Д♣ 9♣
  - 9♠ 10♥ 8♥ В♠
  - Д♦ 8♠ 10♣ А♣
  - 7♣ В♥ П♣ 7♥
expect:  # по желание
  outcome: inside
  events:
    - {event: belot_lost, seat: Юг, trick: 1, reason: ruffed}
