"""The closed classes of English words on which finding names and noun phrases rests. All are in lower case."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_CLASS_WORDS = {
    "personal": "i, me, you, he, him, she, her, it, we, us, they, them, thou, thee, ye",
    "possessive": "my, mine, your, yours, his, hers, its, our, ours, their, theirs, thy, thine",
    "reflexive": "myself, yourself, himself, herself, itself, oneself, ourselves, ourself, yourselves, themselves, "
    "themself, thyself",
    "reciprocal": "each other, one another",
    "demonstrative": "this, that, these, those, such, there, yon, yonder",
    "relative": "who, whom, whose, which, where, as, whoever, whomever, whosever, whosoever, whomsoever, whichever, "
    "whichsoever, wherever, whereby, wherein, whereof, whereon, whereto, wherewith",
    "interrogative": "what, whatever, whatsoever, whether",
    "indefinite": "all, another, any, anybody, anyone, anything, both, each, either, enough, everybody, everyone, "
    "everything, few, many, most, neither, no one, nobody, none, nothing, one, other, others, several, some, "
    "somebody, someone, something, somewhat",
}
PRONOUN_CLASSES = {name: tuple(words.split(", ")) for name, words in _CLASS_WORDS.items()}
PRONOUNS = frozenset(word for words in PRONOUN_CLASSES.values() for word in words)
ARTICLES = _words("a an the")
PREPOSITIONS = _words(
    "aboard about above across after against along alongside amid among amongst around as at atop before behind below "
    "beneath beside besides between beyond by concerning despite down during except following for from in including "
    "inside into like near of off on onto out outside over per regarding since than through throughout till to toward "
    "towards under unlike until up upon versus via with within without"
)
AUXILIARIES = _words(
    "am are be been being can cannot could did do does had has have having is may might must shall should was were "
    "will would aren couldn didn doesn hadn hasn isn shouldn wasn weren wouldn"
)
_CONNECTIVES = _words(
    "although and because but how if nor once or so though unless when whenever whereas while whilst why yet "
    "afterward afterwards again ago almost alone already also always anyway away ever even else every furthermore "
    "hence here however indeed instead just later less maybe meanwhile more moreover much never nevertheless no "
    "nonetheless not now often oh ok okay only otherwise perhaps please quite rather sometimes soon still then "
    "thereafter therefore thus today together tomorrow too twice very well yeah yes yesterday according due prior"
)
FUNCTION_WORDS = PRONOUNS | ARTICLES | PREPOSITIONS | AUXILIARIES | _CONNECTIVES
INTERJECTIONS = _words(
    "ah aha alas aye bye eh er erm goodbye ha hello hey hi hm hmm huh hush mhm mm nah nay nope oops ooh sorry thanks "
    "uh uhm um wow yep yup"
)

NAME_PARTICLES = _words("al bin da das de del della den der di do dos du el ibn la le ten ter van von y zu")
MARITAL_TITLES = _words("lady madame miss mme mr mrs ms")
TITLES = MARITAL_TITLES | _words(
    "admiral ambassador archbishop aunt bishop capt captain cardinal chairman chancellor coach col colonel commander "
    "congressman congresswoman dame detective director doctor dr emperor empress father gen general gov governor "
    "inspector judge justice king lieutenant lord lt major mayor minister mx officer pope premier president prime "
    "prince princess prof professor queen rep representative rev reverend secretary sen senator sergeant sgt sir "
    "sister uncle vice"
)
NAME_SUFFIXES = _words("jr sr ii iii iv inc ltd llc plc corp co")
ABBREVIATIONS = _words(
    "approx ave bros ca capt cf co col corp dept dr fig ft gen gov inc jr lt ltd mme mr mrs ms mt mx pp prof rep rev "
    "sen sgt sr st vol vs jan feb aug sept oct nov dec"
)
CALENDAR = _words(
    "january february march april may june july august september october november december monday tuesday wednesday "
    "thursday friday saturday sunday"
)
NOT_IN_PERSONAL_NAMES = _words(
    "academy act agency airport album alliance army assembly association avenue award awards band bank bay board "
    "bridge castle center centre central championship church city club college commission committee company "
    "conference congress corporation council county court cup department district east eastern empire federation "
    "festival force fort foundation games garden great greater group gulf hall high hospital hotel house institute "
    "international island islands kingdom lake league library middle ministry mount mountains museum national navy "
    "network new news north northern ocean office orchestra palace park party press prize province records republic "
    "river road royal san santa school sea senate series service show society south southern square state states "
    "station street studios team theatre times tour union united university valley war west western world"
)
NATIONALITIES = _words(
    "african american arab asian australian austrian belgian brazilian british canadian catholic chinese christian "
    "czech danish dutch egyptian english european finnish french german greek hungarian indian iranian iraqi irish "
    "islamic israeli italian japanese jewish korean latin mexican muslim nigerian norwegian pakistani polish "
    "portuguese roman russian scottish soviet spanish swedish swiss thai turkish ukrainian welsh"
)
POSSESSIVES = _words("my your his her its our their")
DETERMINERS = ARTICLES | POSSESSIVES | _words("this these those another several many some both each other")
NUMBERS = _words("one two three four five six seven eight nine ten eleven twelve twenty hundred thousand million")
RELATIVE_PRONOUNS = _words("who whom whose which where that")
VERBS = _words(
    "arose ate awoke became become becomes began begin begins begun born bought broke broken brought built came "
    "caught chose chosen come comes contain contains drew driven drove fell felt find finds flew fought found gave "
    "get gets give given gives go goes gone got grew grown heard held hid holds include includes keep keeps kept knew "
    "know known knows led left let lost made make makes meant met paid put ran remain remains rode rose said sang sat "
    "saw say says see seem seems seen sees sent shown slept sold sought speak speaks spent spoke spoken stood struck "
    "take taken takes taught tell tells think thinks thought threw told took understood want wants went woke won wore "
    "write writes written wrote"
)
"""These are the verb forms that no ending gives away."""
VAGUE_NOUNS = _words(
    "addition age answer beginning bit case chapter course day days deal dear decade decades end example fact first "
    "half hour hours kind last least lot minute minutes moment month months morning night number order own part "
    "period point rest result same second sort start thing things time times total volume way week weeks year years"
)
NUMBERED_KINDS = ("type", "stage", "phase", "grade", "class")
"""The "I" of "type I" is a numeral."""
