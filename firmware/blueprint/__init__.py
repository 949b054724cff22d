"""The blueprint kit: laser files and a printed guide for the box, the racks, the pieces and the tokens."""
