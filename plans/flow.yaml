- function: cleanupDependencies
  file: plans.js
  does: Deletes a batch of the dependencies whose child, or whose parent, no longer exists.
  lines: 4923-4955
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4923-4955
  hash: 920f0469c981
  queries: [ChildBatchEdge, DeleteDependenciesOfMissingChildren, ParentBatchEdge, DeleteDependenciesOfMissingParents]
  variants:
    - {args: {after: ':after', batchSize: 7778, side: child}, sql: 9aeb71a8d585}
    - {args: {after: ':after', batchSize: 7778, side: parent}, sql: 425cc8b16779}

- function: getDependencies
  file: plans.js
  does: Lists a page of the jobs that a job waits for.
  lines: 4896-4905
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4896-4905
  hash: 99b416299f81
  go:
    - queue/postgres/flow.go relativesOf
  queries: [GetDependencies]
  variants:
    - {args: {after: true}, sql: 187d6b9a3b82}

- function: getDependents
  file: plans.js
  does: Lists a page of the jobs that wait for a job.
  lines: 4906-4915
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4906-4915
  hash: bb9486bd30de
  go:
    - queue/postgres/flow.go relativesOf
  queries: [GetDependents]
  variants:
    - {args: {after: true}, sql: 84306b5ca690}

- function: insertDependencies
  file: plans.js
  does: Records which jobs of a flow wait for which.
  lines: 4880-4893
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4880-4893
  hash: "043219129606"
  queries: [InsertDependency, InsertDependencies]
  variants:
    - {sql: 9575f8787938}

- function: resolveFlowJobs
  file: plans.js
  does: Counts a batch of completed parents off their children, and unblocks those that have none left.
  lines: 3600-3637
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3600-3637
  hash: 8980739ded7f
  queries: [CompletedParents, ChildrenOfParents, UnblockChild, ClearBlocking, UnblockChildren]
  variants:
    - {sql: 18ab27dd6d65}
