import neostandard from 'neostandard'

export default neostandard({ ignores: ['.tools/**', 'plans/sql/**'] })
