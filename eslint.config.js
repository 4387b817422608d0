import neostandard from 'neostandard'

export default neostandard({ ts: true, ignores: ['.tools/**', 'plans/sql/**'] })
