package grid

import "slices"

// headingOut turns a car round if its nearest exit lies behind it.
func (c car) headingOut(blocksLeft []int) car {
	if c.alongM+blocksLeft[c.from]*BlockM < BlockM-c.alongM+blocksLeft[c.to]*BlockM {
		c.from, c.to, c.alongM = c.to, c.from, BlockM-c.alongM
	}
	return c
}

// waysOut gives each junction's distance from its nearest exit, and the junction that comes next on the way there.
// All blocks take the same time, so a breadth-first search finds the quickest routes.
func (g Grid) waysOut() (blocksLeft []int, next []junction) {
	const unseen = -1
	blocksLeft, next = slices.Repeat([]int{unseen}, int(g.junctions())), make([]junction, g.junctions())
	queue := g.exits()
	for _, exit := range queue {
		blocksLeft[exit] = 0
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, j := range g.neighbours(queue[0]) {
			if blocksLeft[j] == unseen {
				blocksLeft[j], next[j] = blocksLeft[queue[0]]+1, queue[0]
				queue = append(queue, j)
			}
		}
	}
	return blocksLeft, next
}
