package dashboard

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/inspect"
)

// graph is a flow as it is drawn, with each job to the right of its parents.
type graph struct {
	Width, Height int
	Nodes         []node
	// Edges are SVG paths.
	Edges   []string
	Partial bool
}

type node struct {
	inspect.FlowJob
	X, Y         int
	Queue, Short string
	// Current is set for the job whose page it is.
	Current bool
}

// graphJobs is the most that a graph has. The rest are its sizes in pixels, which the template repeats for a node.
const (
	graphJobs             = 60
	nodeWidth, nodeHeight = 168, 46
	columnGap, rowGap     = 44, 14
	margin                = 3
)

func layOut(flow *inspect.Flow) *graph {
	g := &graph{Nodes: make([]node, len(flow.Jobs)), Partial: flow.Partial}
	columns := columnsOf(flow)
	tallest := len(slices.MaxFunc(columns, func(a, b []int) int { return len(a) - len(b) }))
	g.Width, g.Height = len(columns)*(nodeWidth+columnGap)-columnGap+2*margin, tallest*(nodeHeight+rowGap)+margin
	for x, column := range columns {
		// Near their parents, jobs have fewer edges cross.
		slices.SortFunc(column, func(a, b int) int {
			return cmp.Or(cmp.Compare(g.meanY(flow.Jobs[a].Parents), g.meanY(flow.Jobs[b].Parents)), cmp.Compare(flow.Jobs[a].ID, flow.Jobs[b].ID))
		})
		for y, i := range column {
			job := flow.Jobs[i]
			g.Nodes[i] = node{
				job, margin + x*(nodeWidth+columnGap), margin + (2*y+tallest-len(column))*(nodeHeight+rowGap)/2,
				display.Cut(job.Name, 16), job.ID[max(len(job.ID)-6, 0):], i == 0,
			}
		}
	}
	for _, child := range g.Nodes {
		for _, i := range child.Parents {
			g.Edges = append(g.Edges, edge(g.Nodes[i], child))
		}
	}
	return g
}

// columnsOf puts each job one column after its furthest parent. The rounds are bounded, in case someone has stored a cycle.
func columnsOf(flow *inspect.Flow) [][]int {
	depths := make([]int, len(flow.Jobs))
	for range flow.Jobs {
		for i, job := range flow.Jobs {
			for _, parent := range job.Parents {
				depths[i] = min(max(depths[i], depths[parent]+1), len(flow.Jobs))
			}
		}
	}
	columns := make([][]int, slices.Max(depths)+1)
	for i, depth := range depths {
		columns[depth] = append(columns[depth], i)
	}
	return columns
}

func (g *graph) meanY(nodes []int) (mean float64) {
	for _, i := range nodes {
		mean += float64(g.Nodes[i].Y) / float64(len(nodes))
	}
	return mean
}

// edge ends in an arrow. One that spans columns bows, so that it does not hide behind the jobs between.
func edge(parent, child node) string {
	x1, y1, x2, y2 := parent.X+nodeWidth, parent.Y+nodeHeight/2, child.X, child.Y+nodeHeight/2
	const arrow = "m-7 -4l7 4l-7 4"
	if x2-x1 > columnGap {
		between := child.Y + nodeHeight + rowGap/2
		return fmt.Sprintf("M%d %dC%d %d %d %d %d %dH%dC%d %d %d %d %d %d%s", x1, y1, x1+columnGap/2, y1, x1+columnGap/2, between, x1+columnGap, between,
			x2-columnGap, x2-columnGap/2, between, x2-columnGap/2, y2, x2, y2, arrow)
	}
	return fmt.Sprintf("M%d %dC%d %d %d %d %d %d%s", x1, y1, (x1+x2)/2, y1, (x1+x2)/2, y2, x2, y2, arrow)
}
