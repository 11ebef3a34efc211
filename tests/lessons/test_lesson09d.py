"""What lesson 9d says without computing it on the page."""

from itertools import product


def test_the_registers_visit_every_state_but_zero(page):
    import galois

    small, larger = (page.call("register_scene", number).args[1:] for number in (0, 1))
    for size, taps in small, larger, (len(page["secret"]), page["taps"]):
        assert galois.Poly.Degrees([size, *taps]).is_primitive()


def test_the_opening_register_and_its_bits_in_letters(page):
    stream, (bits, size, taps) = page["stream"], page.call("register_scene").args
    assert stream(bits[:size], taps, len(bits)) == bits
    for a, b, c in product((0, 1), repeat=3):
        assert stream([a, b, c], taps, 7)[3:] == [a ^ b, b ^ c, a ^ b ^ c, a ^ c]


def test_forty_bits_leave_one_seed_and_thirty_two_do_not(page):
    seeds = {count: fitting for count, _, fitting in page["lines"]}
    assert seeds[40] == 1 < seeds[32]
