- function: cleanupDependencies
  file: plans.js
  lines: 4923-4955
  hash: 07a0eb54295f
  queries: [ChildBatchEdge, DeleteDependenciesOfMissingChildren, ParentBatchEdge, DeleteDependenciesOfMissingParents]
  variants:
    - {args: {after: ':after', batchSize: 7778, side: child}, sql: 9aeb71a8d585}
    - {args: {after: ':after', batchSize: 7778, side: parent}, sql: 425cc8b16779}

- function: getDependencies
  file: plans.js
  lines: 4896-4905
  hash: 5506450b552a
  queries: [GetDependencies]
  variants:
    - {args: {after: true}, sql: 187d6b9a3b82}

- function: getDependents
  file: plans.js
  lines: 4906-4915
  hash: e6ec2a137975
  queries: [GetDependents]
  variants:
    - {args: {after: true}, sql: 84306b5ca690}

- function: insertDependencies
  file: plans.js
  lines: 4880-4893
  hash: f63171ecb3d8
  queries: [InsertDependency, InsertDependencies]
  variants:
    - {sql: 9575f8787938}

- function: resolveFlowJobs
  file: plans.js
  lines: 3600-3637
  hash: 696fd26cba7c
  queries: [CompletedParents, ChildrenOfParents, UnblockChild, ClearBlocking, UnblockChildren]
  variants:
    - {sql: 18ab27dd6d65}
