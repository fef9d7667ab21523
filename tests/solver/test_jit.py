from app.solver.jit import count_bits, highest_bit, kernel, lowest_bit


@kernel
def bit_facts(word):
    return count_bits(word), lowest_bit(word), highest_bit(word)


def test_the_bit_instructions():
    assert [bit_facts(word) for word in (0b101100, 0, -1)] == [(3, 2, 5), (0, 64, -1), (64, 0, 63)]
