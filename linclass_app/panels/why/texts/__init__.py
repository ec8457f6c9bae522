"""How texts are shown beside the board: the strongest words, one text word by word, and a typed message."""
