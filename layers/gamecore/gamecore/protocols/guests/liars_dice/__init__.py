"""The Liar's Dice protocol, for guests: POST /play/<call>."""
