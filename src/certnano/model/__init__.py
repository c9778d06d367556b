"""The frozen records that pass between stages. They import nothing else from certnano.

Their field names are also the format of the analysis files, so a field is never renamed and a new one has a default.
Offsets count code points, and an ``end`` is exclusive.
"""
