"""Each habit's lesson, and what is asked in its generated positions."""

from typing import NamedTuple

from tilenook.core.language import N_


class Scene(NamedTuple):
    position: str
    """As CGP."""
    answer: str
    task: str
    moral: str
    last: str = ""
    """A play of the other player's that is made first, and may be challenged."""


_EMPTY = "15/15/15/15/15/15/15/15/15/15/15/15/15/15/15"
_OIL = "15/15/15/15/15/15/15/5OIL7/15/15/15/15/15/15/15"
_EKED = "15/15/15/15/15/15/15/5EKED6/8U6/8O6/15/15/15/15/15"
_VOLT = "15/15/15/4V10/4O10/4L10/2AUTO9/WISP1FEZ7/15/15/15/15/15/15/15"
_COKED = "7U7/7N7/7T7/7IT6/7EH6/8I6/8R6/4COKED6/15/15/15/15/15/15/15"

LESSONS = {
    "turn": (
        Scene(
            f"{_EMPTY} ACHIMRT/ 0/0 0",
            "8D MATCH",
            N_("The first word must cover the centre, H8. Lay any word there, such as MATCH."),
            N_("Each tile scores its small number, and the centre square doubles the word."),
        ),
        Scene(
            f"{_OIL} ADIIQTU/ 0/6 0",
            "F6 QUOTA",
            N_(
                "Every later word must join those on the board. Make one down, through the O or "
                "the L."
            ),
            N_("Tiles that are there already score for you too. Even a short word beats a pass."),
        ),
    ),
    "premium": (
        Scene(
            "15/15/15/15/15/15/4R10/3FAKED7/4T10/4H10/4E10/3OR10/3V11/3U11/3M11 ABELOOU/ 42/42 0",
            "15A BOOM",
            N_(
                "A red square, 3W, triples the word that first covers it. Reach the one at A15 "
                "with a word that ends in the M."
            ),
            N_("BOOM is worth 8 on plain squares, and 24 there."),
        ),
        Scene(
            "3L11/3E11/1INTERRED6/3U11/3PA10/4V10/4O10/4WOOD7/15/15/15/15/15/15/15 EOPRTTX/ "
            "57/57 0",
            "H1 EXERT",
            N_("A word that is on the board can lead to a red square. Which one can you reach?"),
            N_("A dear tile, such as the X, is tripled with the rest of its word."),
        ),
        Scene(
            "15/15/15/15/15/15/15/4TRUE7/2G1O10/2R1X10/2A1I10/COVENANT7/2Y12/15/15 AINNOTZ/ "
            "57/57 0",
            "A8 TONIC",
            N_("Look along the edges before you look at your rack. What is open?"),
            N_("Take a red square when you can. If you leave it, the other player may not."),
        ),
    ),
    "scoring": (
        Scene(
            "15/15/15/15/4F10/4L10/4A10/4GIVE7/15/15/15/15/15/15/15 ACHIKRT/ 21/21 0",
            "6B CHALK",
            N_(
                "A blue square doubles or triples one tile, so put a dear one there. Can your K or "
                "your H reach the 3L at F6?"
            ),
            N_("The K alone makes 15 there. Choose the square first, and the word after."),
        ),
        Scene(
            f"{_EKED} AFGNORS/ 18/18 0",
            "J10 FRO",
            N_("A tile that is in two words scores in both. Find a 3L where your F would be."),
            N_("The F is tripled in OF, and tripled again in the word that goes down."),
        ),
    ),
    "parallel": (
        Scene(
            f"{_OIL} EEFGIOV/ 9/9 0",
            "E8 FIVE",
            N_(
                "Put a letter before OIL to make a new word, and build a word down through that "
                "letter."
            ),
            N_("You score for both words, though you added only one tile to the old one."),
        ),
        Scene(
            "15/15/4F10/4O10/4GO9/5HA8/6V8/4GRID7/6D8/15/15/15/15/15/15 CDENOOT/ 36/36 0",
            "D2 CODE",
            N_(
                "A word can lie alongside another, if every pair that touches is a word. Try "
                "beside FOG."
            ),
            N_("CODE also makes OF, DO and EGO. This is why the two-letter words matter so much."),
        ),
    ),
    "bingo": (
        Scene(
            f"{_EMPTY} AGIKLNW/ 0/0 0",
            "8D WALKING",
            N_("Using all seven tiles adds 50 points. Set ING aside, and see what the rest make."),
            N_("With an ending set aside, there are only four letters to shuffle."),
        ),
        Scene(
            f"{_OIL} ADEINPT/ 0/6 0",
            "E4 PAINTED",
            N_("Set ED aside this time. Then find a letter of your word that can go before OIL."),
            N_("A long word needs a place too, so look for a word that takes one more letter."),
        ),
    ),
    "blank": (
        Scene(
            f"{_OIL} ?ABDFOS/ 9/9 0",
            "F6 FOOD",
            N_(
                "A blank can be any letter, and makes a word of seven tiles far likelier. "
                "Score what you can here without it."
            ),
            N_("The blank would have added only 9 points. It is worth about 25 to keep."),
        ),
        Scene(
            f"{_COKED} ?EMNOWX/ 42/42 0",
            "2F WON",
            N_("With the blank, 2B SNOWMEN scores 34. Is it worth that? Find the best move."),
            N_("SNOWMEN gains 20 now, but spends the blank and leaves only the X."),
        ),
    ),
    "s": (
        Scene(
            f"{_OIL} BDEEOST/ 9/9 0",
            "E8 BODE",
            N_(
                "An S joins a new word to almost any other, so it is worth about 10 points. "
                "E8 BESTED scores 24. Come close to that without the S."
            ),
            N_("Four points less is a small price for keeping an S."),
        ),
        Scene(
            f"{_VOLT} EEOSSTT/ 42/42 0",
            "4B STOVE",
            N_("With two of them you can spare one. Play through the V, and keep the other."),
            N_("STOVES would have spent the second S for only 2 more points."),
        ),
    ),
    "vowels": (
        Scene(
            f"{_OIL} ACDLLRR/ 9/9 0",
            "F6 DROLL",
            N_(
                "The tiles that you keep begin your next rack. You have only one vowel, so use one "
                "that is on the board, and keep yours."
            ),
            N_("With about as many vowels as consonants, almost any draw makes words."),
        ),
        Scene(
            f"{_COKED} AEEINSY/ 42/42 0",
            "2F YEN",
            N_(
                "The highest score here would leave you E E I. Find a move that keeps a better mix."
            ),
            N_("A few points given up now come back on the next turn."),
        ),
    ),
    "twins": (
        Scene(
            f"{_EMPTY} DEFLOOS/ 0/0 0",
            "8D FLOOD",
            N_("Two of a letter make fewer words than two different ones. Leave yourself no pair."),
            N_("What stays on the rack matters nearly as much as the score."),
        ),
        Scene(
            f"{_OIL} CEIINRV/ 9/9 0",
            "F5 INVOICE",
            N_("Which letter do you hold twice? Play one of them, or both."),
            N_("Two of the I are the worst pair that you will often hold."),
        ),
    ),
    "leave": (
        Scene(
            f"{_OIL} AEGQRTU/ 9/9 0",
            "F6 QUOTA",
            N_(
                "The Q, V, W and U fit into few words, and clog a rack. Play off your Q and your U."
            ),
            N_("E, R, S, T, A and N are the tiles to keep, as they go with almost anything."),
        ),
        Scene(
            f"{_COKED} ENORRWX/ 42/42 0",
            "E8 CROWN",
            N_("2E OXEN scores 27, but keeps N R R W. Find a move that gets rid of the W."),
            N_("The X can wait, since it fits into short words such as OX and AXE."),
        ),
    ),
    "exchange": (
        Scene(
            f"{_OIL} AAAEIRU/ 9/9 0",
            "-AAAIU",
            N_(
                "You may spend a turn on swapping tiles. No word here scores well, so exchange "
                "all but two or three tiles that go together."
            ),
            N_("One turn without a score is better than three poor ones."),
        ),
        Scene(
            "15/15/8D6/8I6/8F6/8F6/8U6/5AIMS6/8E6/15/15/15/15/15/15 EEEIRUU/ 30/30 0",
            "-EEIUU",
            N_("5I FREE scores 14, and keeps E I U U. What is better?"),
            N_("Keep the best of a bad rack, such as E R, and draw the rest anew."),
        ),
    ),
    "triple": (
        Scene(
            "15/4O10/4C10/4E10/4A10/2TEND9/3G11/3GUIDE7/15/15/15/15/15/15/15 AAEEINY/ 42/42 0",
            "3B NIECE",
            N_(
                "A tile on an edge gives the other player a way to a red square. "
                "Make a good play that stays off the edges."
            ),
            N_("A triple word is often worth 30 points or more to whoever gets it."),
        ),
        Scene(
            "15/15/15/15/15/5Q9/5U9/5OAK7/5T9/4HAG8/4A1E8/4Y1E8/15/15/15 ACEELOS/ 39/39 0",
            "12C COY",
            N_("13A ALOES scores 20. What would it offer the other player? Find a safer move."),
            N_("Its A would lead to the red squares at A8 and A15. Four points less is cheap."),
        ),
    ),
    "endgame": (
        Scene(
            "6UP2C4/1I5ANGRIER1/AGE4V2O4/1L5E2O4/1O1BODES2N4/FOUL6S2A1/I2OH8R1/L2BAITED2PUTT/"
            "E3R5T2I1/T3RYE3R2F1/2AGO5E2A1/2MOW5N2C1/A1A1S1J1K1DENT1/WIZ3A1IVY2S1/E1EXHUMED6 "
            "ILN/ 276/276 0",
            "4J LOIN",
            N_(
                "The bag is empty. Whoever uses their last tile ends the game, and gains what the "
                "other still holds. Find a word through an O that takes all three of yours."
            ),
            N_("It scores little, but the other player gets no further turn."),
        ),
        Scene(
            "14I/5J2ZOMBIES/R4E6V2/A2CLEAVE2BY2/G2L1R1A1AIR3/G2A3C2DENY1/E1OWE2U1I1E3/DO4TURNED3/"
            "1AUDIT1M1F5/1K3HIS1OH4/2WORE4U3P/1FOX1NITS1T3A/1IN7STOOP/1R12A/GENE10L ALT/ 276/276 0",
            "15L TALL",
            N_("3A RAT scores 6, and keeps the L. Can you do better?"),
            N_("Going out first is usually worth more than a few points."),
        ),
    ),
    "phony": (
        Scene(
            f"{_EMPTY} DEIRUVW/ 0/0 0",
            "8D WEIRD",
            N_(
                "In a game with challenges nothing checks your word, and a wrong one can cost the "
                "turn. Are you sure of WIERD? Play a word that you are sure of."
            ),
            N_("It is spelled WEIRD. When in doubt, a safe word is worth a few points less."),
        ),
        Scene(
            f"{_OIL} ADIIQTU/ 9/9 0",
            "F6 QUOTA",
            N_("E5 QUID would score 33, but read every word that it makes. Find a safe play."),
            N_("QUID is good, but DOIL is not, and one bad word takes the whole play off."),
        ),
    ),
    "challenge": (
        Scene(
            f"{_OIL} BEKLMOS/ 9/9 0",
            "challenge",
            N_(
                "The other player has just laid QUID. If any word that it made is wrong, a "
                "challenge takes it off. Challenge it, or accept it."
            ),
            N_("It also made DOIL. The short words are the ones that slip through."),
            "E5 QUID",
        ),
        Scene(
            f"{_OIL} BEKLMOS/ 9/9 0",
            "accept",
            N_("A wrong challenge costs you your turn. Do you challenge QI, or accept it?"),
            N_("QI is good: it is the life force in Chinese thought. Odd short words often are."),
            "G7 QI",
        ),
    ),
    "scoreless": (
        Scene(
            f"{_OIL} DGORTUY/ 54/9 5",
            "-",
            N_(
                "Six turns in a row without a score end the game, and there have been five. "
                "Look at the scores. What should you do?"
            ),
            N_("Each player then loses the value of their rack, and you lead by far more."),
        ),
        Scene(
            f"{_VOLT} AAEELQT/ 42/87 5",
            "4B LEAVE",
            N_("There have been five turns without a score again, and you would like to exchange."),
            N_("An exchange would end the game while you trail. Any score keeps it going."),
        ),
    ),
}

TASKS = {
    "turn": N_("Find a word that joins those on the board."),
    "premium": N_("A triple word square is within reach. Make good use of it."),
    "scoring": N_("Make a dear tile count, on a blue square."),
    "parallel": N_("Find a good play that makes more than one word."),
    "bingo": N_("Play all seven tiles."),
    "blank": N_("Find a good move, and spend the blank only if it is worth it."),
    "s": N_("Find a good move, and spend an S only if it is worth it."),
    "vowels": N_("Find a good move that keeps a fair mix of vowels and consonants."),
    "twins": N_("Find a good move that leaves you no pair."),
    "leave": N_("Find a good move that leaves you no awkward tile."),
    "exchange": N_("Make the best of this rack."),
    "triple": N_("Find a good move that opens no way to a red square."),
    "endgame": N_("The bag is empty. Find the best way to finish."),
    "phony": N_("Play only a word that you are sure of."),
    "challenge": N_("Challenge the last play, or accept it."),
    "scoreless": N_("There have been five turns without a score, and a sixth ends the game."),
}
