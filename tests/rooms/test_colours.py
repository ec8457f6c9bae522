"""Phones draw each class in the colour that the projector does."""


def test_phones_are_sent_the_colours_of_the_classes(hall):
    hall.act("data.class.0", "Red")
    hall.act("data.class.1", "Blue")
    assert '"class_colours":[10,0]' in hall.sent_to(0)
