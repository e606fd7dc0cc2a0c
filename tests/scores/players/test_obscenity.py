import pytest

from spoons_scores.players.generated_names import ADJECTIVES, ANIMALS
from spoons_scores.players.obscenity import NameFilter

FILTER = NameFilter()


@pytest.mark.parametrize(
    "name",
    [
        *("fuck", "FUCK you", "FuckYou", "xXfuckXx", "fuck123", "Mr_Cunt", "BigDick", "bullshit"),
        *("f u c k", "f.u.c.k", "f_u_c_k", "fuuuck", "f*ck", "fu\u200dck", "fück", "phuck"),
        *("sh1t", "5h1t", "$hit", "b!tch", "a$$hole", "wh0re", "p0rn", "Scunthorpe cunt"),
        *("\uff46\uff55\uff43\uff4b", "fu\u0441k", "\u24d5\u24e4\u24d2\u24da", "Msenge 7"),
        *("KKK", "k.k.k", "Class 4KKK", "fuuckyou", "shiiit", "nigga", "n1gg3r", "Chink", "paki"),
        *(
            "g00k",
            "Tranny",
            "R3tard",
            "Nazi",
            "fu ck",
            "s1ut",
            "bigdick",
            "\u0421\u039f\u0421\u041a",
        ),
    ],
)
def test_an_obscene_name_is_refused_in_its_simple_disguises(name):
    assert FILTER.is_obscene(name)


def test_real_names_and_innocent_words_pass():
    names = [
        *("Dickson", "Cassandra", "Scunthorpe", "SCUNTHORPE Utd", "Penistone", "Sussex", "Hancock"),
        *("Cockburn", "Cummings", "Matsushita", "Shital", "Phuc", "Titus", "Analía", "Nazir"),
        *("Class 4B", "Class 5S", "Room 455", "Chris Hit", "Therapist", "Arsenal", "زينب", "李娜"),
        *("Butt", "Class 4SS", "class 4ss", "Class 7IT", "5EX", "Ana L", "Marc Unter", "Wang"),
        *("Sánchez", "Cox", "Aryan", "Osama", "Shota", "Whitler", "Darasa kwa wote", "Анна"),
    ]
    assert [name for name in (*names, *ADJECTIVES, *ANIMALS) if FILTER.is_obscene(name)] == []


def test_the_operator_can_add_words_and_excuse_them():
    own = NameFilter(blocked=["Blorp", "poo face"], allowed=["dick"])
    refused = ["BL0RP 7", "Mr Poo Face", "Dick Bruna", "Dick shit", "Blorpington"]
    assert list(map(own.is_obscene, refused)) == [True, True, False, True, False]
