// Package schedules compares cron expressions, recurrence rules and zones with pg-boss's previewSchedule.
//
// It holds only tests. By default they replay recorded answers. With -live they put seeded random
// questions to pg-boss, which needs Node; -seed and -cases choose the questions, and -record
// rewrites the recordings.
package schedules
