class Moody:
    """Plays the first legal card, and raises whenever it is to lead a seven of spades."""

    def bid(self, view):
        return view.legal_moves[-1] if "JS" in view.hand and "JH" in view.hand else "pass"

    def play(self, view):
        if not view.trick and view.legal_moves[0] == "7S":
            raise ValueError("not the seven of spades")
        return view.legal_moves[0]
