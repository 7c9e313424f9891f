"""Who hassles in a match and who marks, with the next steps of Nemesis 2010, section 3."""
