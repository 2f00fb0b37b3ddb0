from belot_table import HouseRule


class FirstToForty(HouseRule):
    def match_winner(self, sheet, score, winner):
        if max(score) < 40 or score.NS == score.EW:
            return None
        return "NS" if score.NS > score.EW else "EW"
