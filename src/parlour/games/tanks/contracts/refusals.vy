# pragma version ==0.4.3
"""
@title Why a tank game refuses a move
@license MIT
"""

LOBBY_CLOSED: constant(uint256) = 200
ALREADY_SEATED: constant(uint256) = 201
NOT_INVITED: constant(uint256) = 202
NO_SUCH_TANK: constant(uint256) = 203
NOT_THE_CREATOR: constant(uint256) = 204
TOO_FEW_TANKS: constant(uint256) = 205
CANNOT_START: constant(uint256) = 206
NOT_PLAYING: constant(uint256) = 207
TANK_IS_DEAD: constant(uint256) = 208
TANK_IS_ALIVE: constant(uint256) = 209
TARGET_IS_DEAD: constant(uint256) = 210
NOT_YOURSELF: constant(uint256) = 211
OUT_OF_RANGE: constant(uint256) = 212
TOO_FEW_POINTS: constant(uint256) = 213
TOO_FEW_HEARTS: constant(uint256) = 214
BAD_STEP: constant(uint256) = 215
CELL_TAKEN: constant(uint256) = 216
TOO_SOON: constant(uint256) = 217
ONE_AT_A_TIME: constant(uint256) = 218
NO_HEARTS_FOR_SALE: constant(uint256) = 219
NO_HEART_DUE: constant(uint256) = 220
ALREADY_VOTED: constant(uint256) = 221
NOT_AN_ANNEX: constant(uint256) = 222
CEASE_FIRE: constant(uint256) = 223
ENDGAME: constant(uint256) = 224
NO_REVIVAL: constant(uint256) = 225
WAS_REMOVED: constant(uint256) = 226
DONATE_LATER: constant(uint256) = 227
HAS_RESIGNED: constant(uint256) = 228

BAD_LAST_EPOCH: constant(uint256) = 230
NO_SUCH_OFFER: constant(uint256) = 231
ALREADY_IN_PACT: constant(uint256) = 232
PACT_FORBIDS: constant(uint256) = 233
CANNOT_WITHDRAW: constant(uint256) = 234
CANNOT_RELEASE: constant(uint256) = 235
ALREADY_SIGNED: constant(uint256) = 236
NOT_SIGNED: constant(uint256) = 237
WOULD_FORFEIT: constant(uint256) = 238
NOT_AGREED: constant(uint256) = 239

GIFTS_ARE_SECRET: constant(uint256) = 240
NOT_SECRET: constant(uint256) = 241
BAD_KEY: constant(uint256) = 242
BAD_PROOF: constant(uint256) = 243
BAD_POOL: constant(uint256) = 244
MUST_SURRENDER: constant(uint256) = 245
NOTHING_TO_SURRENDER: constant(uint256) = 246
OWNER_MUST_JOIN: constant(uint256) = 247

PAUSED: constant(uint256) = 250
NOT_THE_TIMEKEEPER: constant(uint256) = 251
BAD_PAUSE: constant(uint256) = 252
NOT_PAUSED: constant(uint256) = 253
NEEDS_FAIR_PLAY: constant(uint256) = 254
