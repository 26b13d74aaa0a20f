"""The coach's sentences, by the kind of fact that each states.

They name no player and have no "you", so one wording serves whoever reads it. A rival's tower is
known by its sum. Each says which move it is about, so that two moves' sentences can stand together.
"""

from games.engine.texts import N_

SENTENCES = {
    # Stopping.
    "stop wins": N_("Stopping on %(sum)s takes the pot: nobody else can move."),
    "stop 21": N_("Stopping freezes 21, and nobody can topple it then."),
    "stop escapes": N_("Stopping saves the tower: on %(sum)s a throw can topple it (%(ranks)s)."),
    "stop leads": N_("Stopping on %(sum)s keeps the lead, and the rivals have to catch up."),
    "stop waits": N_("Stopping keeps %(sum)s, and the rivals may yet collapse."),
    "stop hopeless": N_("A rival has stopped on 21 and wins a tie, so only golden aces beat it."),
    "stop saves chip": N_("A stopped tower cannot be toppled, so it costs no extra chip."),
    "stop loses": N_("Stopping on %(sum)s loses to the tower that has stopped on %(best)s."),
    "stop ends game": N_("On honour, stopping on %(sum)s against %(best)s means leaving the game."),
    "stop behind": N_("Stopping on %(sum)s is too little: a rival already has %(best)s."),
    "stop low": N_("Stopping on %(sum)s is early: rivals still play, and need only %(need)s."),
    # Flipping.
    "flip safe": N_("A flip on %(sum)s cannot collapse the tower."),
    "flip keeps": N_("A flip on %(sum)s cannot collapse the tower, and it saves the hand."),
    "flip risk": N_("A flip risks %(risk)s%%: %(count)s of %(cards)s cards collapse the tower."),
    "flip chases": N_(
        "The tower to beat is %(best)s, and %(count)s of %(cards)s cards do it by a flip."
    ),
    "flip finishes": N_(
        "%(count)s of %(cards)s flips make 21, at once or with a card from the hand."
    ),
    "flip exposes": N_("%(count)s of %(cards)s flips leave the tower where a throw can topple it."),
    "flip needless": N_("A flip is needless: %(sum)s already takes the pot."),
    # A card on the seat's own tower.
    "golden": N_("%(card)s makes golden aces, which take the pot at once."),
    "golden next": N_("After %(card)s the second ace in the hand threatens golden aces."),
    "falls": N_("%(card)s makes %(total)s, and the tower collapses."),
    "rescued": N_("%(card)s makes %(total)s, and a six from the hand rolls it back to %(after)s."),
    "makes 21": N_("%(card)s makes exactly 21."),
    "passes": N_("%(card)s makes %(total)s and beats the tower that has stopped on %(best)s."),
    "sets up": N_("%(card)s makes %(total)s, and then %(next)s from the hand makes exactly 21."),
    "out of reach": N_("%(card)s makes %(total)s, where no single throw topples the tower."),
    "builds": N_("%(card)s makes %(total)s without the risk of a flip."),
    "unthreatened": N_("On %(total)s no rival has a card to topple the tower with."),
    "exposed": N_("On %(total)s the chance of being toppled is %(risk)s%% (%(ranks)s)."),
    "too early": N_("%(card)s would make %(total)s, with a %(risk)s%% chance of being toppled."),
    "short": N_("%(card)s makes only %(total)s, and the tower to beat is %(best)s."),
    "awkward": N_("After %(card)s no card in the hand fits on %(total)s, and a flip is risky."),
    "spends": N_("It spends %(card)s, which could topple a rival from %(reach)s up."),
    "retreats": N_("Rolling back from %(sum)s to %(total)s takes the tower out of throws' reach."),
    "makes room": N_("Rolling back from %(sum)s to %(total)s leaves room to build again."),
    "waits": N_("Rolling back to %(total)s is a waiting move: the rivals have to climb first."),
    "loses height": N_("Rolling back takes the tower down from %(sum)s to %(total)s."),
    # A card on a rival's tower.
    "topples": N_("%(card)s topples the rival's tower: %(sum)s + %(points)s = %(total)s."),
    "topples for chip": N_(
        "%(card)s topples the rival's tower (%(sum)s + %(points)s = %(total)s) and takes a chip."
    ),
    "may topple": N_("%(card)s topples the rival's %(sum)s, unless a six in their hand saves it."),
    "last rival": N_("No other tower is left standing."),
    "spoils ace": N_("%(card)s spoils the rival's 11, where a ten makes 21 and an ace is golden."),
    "lures": N_(
        "%(card)s lifts the rival to %(total)s: unless they stop, %(next)s can topple them."
    ),
    "corners": N_("%(card)s lifts the rival to %(total)s, where %(risk)s%% of flips collapse."),
    "pushes": N_("%(card)s lifts the rival to %(total)s, while this tower waits on %(own)s."),
    "lowers": N_("The rollback takes the rival's tower down from %(sum)s to %(total)s."),
    "helps": N_("%(card)s topples nothing: it lifts the rival to %(total)s."),
    "draws": N_("The rival draws a new card for it."),
    "gifts golden": N_("%(card)s gives the rival golden aces."),
    # Any move that leaves the tower in play.
    "keeps": N_("%(card)s stays in the hand, to topple a rival from %(reach)s up."),
    "stays exposed": N_("The tower stays on %(total)s, where a throw can topple it (%(ranks)s)."),
    # The last round of a game of so many rounds.
    "needs 21": N_("In this last round, only the chips for exactly 21 take first place."),
    # The expert's verdict, where no single fact tells two moves apart.
    "nearly equal": N_("The two moves are nearly equal."),
    "equal flip": N_("Flipping is about as good."),
    "equal stop": N_("Stopping is about as good."),
    "equal play": N_("Playing %(card)s is about as good."),
    "equal throw": N_("Throwing %(card)s is about as good."),
    "equal rollback": N_("A rollback is about as good."),
    "by estimate": N_("By the computer's estimate this wins more often."),
}
IN_STORED_REVIEWS = (
    N_("On %(total)s a throw can topple the tower (%(ranks)s; %(count)s unseen)."),
)
"""No longer said, but reviews that were made with them are still read."""
