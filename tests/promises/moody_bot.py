class Moody:
    """Plays the first legal card, but passes whenever it is to lead a seven of spades."""

    def bid(self, view):
        return view.legal_moves[-1] if "JS" in view.hand and "JH" in view.hand else "pass"

    def play(self, view):
        if not view.trick and view.legal_moves[0] == "7S":
            return "pass"
        return view.legal_moves[0]
