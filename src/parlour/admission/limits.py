"""Every rate that a visitor or a key is held to. docs/hosting.md lists them.

A whole class or a tunnel shares one address, so the limits by address are the generous ones.
"""

from parlour.admission.meter import Rate

REQUESTS_BY_ADDRESS = Rate(per_second=1000, burst=5000)
WORK_BY_ADDRESS = Rate(per_second=400, burst=2000)
"""In requests, while other addresses are about. Past it they wait."""
BYTES_LIKE_A_REQUEST = 2000
"""So many bytes of a request or its reply count as one more request."""
STORED_BYTES_BY_ADDRESS = Rate(per_second=20_000, burst=2_000_000)
MESSAGES_BY_PLAYER = Rate(per_second=0.5, burst=10)
RENAMES_BY_PLAYER = Rate(per_second=1 / 600, burst=5)
SIGN_IN_TRIES_BY_PLAYER = Rate(per_second=1 / 600, burst=10)
SIGN_IN_FAILURES_BY_ADDRESS = Rate(per_second=1 / 60, burst=60)

# On an embedded chain.
CALLS_BY_ADDRESS = Rate(per_second=3000, burst=10_000)
NODE_SECONDS_BY_ADDRESS = Rate(per_second=0.1, burst=2)
TRANSACTIONS_BY_KEY = Rate(per_second=20, burst=200)
GAS_BY_KEY = Rate(per_second=2e6, burst=40e6)
GAS_BY_ADDRESS = Rate(per_second=5e6, burst=600e6)
CREATION_GAS_BY_ADDRESS = Rate(per_second=100e3, burst=40e6)

# On a public chain.
PROVIDER_CALLS_BY_ADDRESS = Rate(per_second=50, burst=1000)
PROVIDER_CALLS_AT_ONCE = 8
PROVIDER_CALLS_BY_STRANGERS = Rate(per_second=0.1, burst=1000)
"""All of them together, at an arcade that is by invitation."""
CHORES_FOR_STRANGERS = Rate(per_second=1 / 3600, burst=24)
"""That the keeper pays for, in rooms in which no member plays."""
OFFERS_BY_ADDRESS = Rate(per_second=20, burst=1000)

STREAMS = 4000
STREAMS_BY_ADDRESS = 1000
