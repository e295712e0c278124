"""A chain with a day of blocks. Anvil cannot mine that many in time, so the proxy puts empty ones into its past."""

from tests.support.outside import Outside

DAY_OF_BLOCKS = 432_000
_BLOCK_PARAMETERS = {
    "eth_getBlockByNumber": 0,
    "eth_call": 1,
    "eth_estimateGas": 1,
    "eth_getTransactionCount": 1,
}


class Aged(Outside):
    """Once `age` is called, the empty blocks stand between the node's block `seam` and its next."""

    seam, gap = 0, 0

    def age(self, blocks=DAY_OF_BLOCKS):
        self.until_every_node_has()
        self.seam, self.gap = int(self.head()["number"], 16), blocks
        self._last_before = self.node.request("eth_getBlockByNumber", hex(self.seam), False)
        self.node.request("anvil_mine", hex(40), "0x0")

    def forward(self, request):
        method, params = request["method"], list(request["params"])
        if method == "eth_getBlockByNumber" and self._is_made_up(params[0]):
            return {
                "result": self._last_before | {"number": params[0], "hash": f"0x{int(params[0], 16):064x}"}
            }
        if method == "eth_getLogs" and "fromBlock" in params[0]:
            first, last = self._real(params[0]["fromBlock"], 1), self._real(params[0]["toBlock"])
            if int(first, 16) > int(last, 16):
                return {"result": []}
            params[0] = params[0] | {"fromBlock": first, "toBlock": last}
        elif len(params) > _BLOCK_PARAMETERS.get(method, 9):
            params[_BLOCK_PARAMETERS[method]] = self._real(params[_BLOCK_PARAMETERS[method]])
        answer = super().forward(request | {"params": params})
        return self._renumbered(answer, "number" if method == "eth_blockNumber" else "")

    def _is_made_up(self, tag):
        return tag.startswith("0x") and self.seam < int(tag, 16) <= self.seam + self.gap

    def _real(self, tag, past_the_seam=0):
        if self._is_made_up(tag):
            return hex(self.seam + past_the_seam)
        return hex(int(tag, 16) - self.gap) if tag.startswith("0x") and int(tag, 16) > self.seam else tag

    def _renumbered(self, value, key):
        if isinstance(value, dict):
            return {
                name: self._renumbered(item, key if name == "result" else name)
                for name, item in value.items()
            }
        if isinstance(value, list):
            return [self._renumbered(item, "") for item in value]
        if key in ("number", "blockNumber") and int(value, 16) > self.seam:
            return hex(int(value, 16) + self.gap)
        return value
