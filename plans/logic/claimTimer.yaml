- function: ClaimTimer
  file: claimTimer.js
  lines: 32-119
  hash: c384077a1750
