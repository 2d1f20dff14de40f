import { Graph, layout } from '@dagrejs/dagre'
import { MarkerType, Position, type BuiltInEdge, type Edge, type Node } from '@xyflow/react'
import { formatRate } from '@/components/traffic/format-rate'
import type { FlowConnector } from '@/lib/contract/schemas/flow'

export type ConnectorNode = Node<{ connector: FlowConnector }, 'connector'>
export type TopicNode = Node<{ topic: string }, 'topic'>
export type FlowNode = ConnectorNode | TopicNode

const CONNECTOR = { width: 260, height: 60 }
const TOPIC = { width: 260, height: 34 }
const ARROW = { type: MarkerType.ArrowClosed, color: 'var(--color-muted)', width: 18, height: 18 }
const ORIGIN = { x: 0, y: 0 }

const COLUMN_GAP = 18
const LANES = [16, 25, 34]

interface Picture {
  nodes: FlowNode[]
  edges: Edge[]
  height: number
}

/** Restacks a picture so that it is one box wide. Writes run down the left and reads down the right, a lane to a topic. */
export function inOneColumn({ nodes, edges }: Picture): Picture {
  const byId = new Map(nodes.map((node) => [node.id, node]))
  const ordered: FlowNode[] = []
  const met = new Set<string>()
  // Each box follows what leads to it, and is followed by what it leads to.
  function visit(id: string): void {
    if (met.has(id)) return
    met.add(id)
    const before = edges.filter(({ target }) => target === id).map(({ source }) => source)
    for (const source of before) visit(source)
    ordered.push(byId.get(id)!)
    for (const { source, target } of edges) {
      if (source === id && edges.every((edge) => edge.target !== target || met.has(edge.source))) visit(target)
    }
  }
  for (const { id } of nodes.toSorted((a, b) => a.position.x - b.position.x || a.position.y - b.position.y)) visit(id)

  let y = 0
  const stacked = ordered.map((node): FlowNode => {
    const position = { x: 0, y }
    y += node.height! + COLUMN_GAP
    return { ...node, position, sourcePosition: Position.Left, targetPosition: Position.Right }
  })
  const topics = ordered.filter(({ type }) => type === 'topic').map(({ id }) => id)
  const routed = edges.map((edge): BuiltInEdge => {
    const topic = Math.max(topics.indexOf(edge.source), topics.indexOf(edge.target))
    // A lane has no room for a rate, so the connector's box shows it.
    return { ...edge, label: undefined, type: 'smoothstep', pathOptions: { offset: LANES[topic % LANES.length] } }
  })
  return { nodes: stacked, edges: routed, height: y - COLUMN_GAP }
}

export function layOut(connectors: FlowConnector[]): Picture {
  const ids = new Map<string, string>()
  const nodes: FlowNode[] = []
  const edges: Edge[] = []

  function topicId(topic: string): string {
    if (!ids.has(topic)) {
      ids.set(topic, `topic-${ids.size}`)
      nodes.push({ id: ids.get(topic)!, type: 'topic', data: { topic }, position: ORIGIN, ...TOPIC })
    }
    return ids.get(topic)!
  }
  function join(source: string, target: string, words: string, perSecond?: number | null): void {
    const label = typeof perSecond === 'number' ? formatRate(perSecond) : undefined
    const ariaLabel = label ? `${words} at ${label}` : words
    edges.push({ id: `${source}-${target}`, source, target, label, ariaLabel, markerEnd: ARROW })
  }

  // By name, so that a change of health moves nothing.
  connectors
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .forEach((connector, index) => {
      const id = `connector-${index}`
      nodes.push({ id, type: 'connector', data: { connector }, position: ORIGIN, ...CONNECTOR })
      const rates = new Map(connector.rates.map(({ topic, perSecond }) => [topic, perSecond]))
      for (const topic of connector.reads)
        join(topicId(topic), id, `${connector.name} reads ${topic}`, rates.get(topic))
      for (const topic of connector.writes)
        join(id, topicId(topic), `${connector.name} writes ${topic}`, rates.get(topic))
    })

  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 18, ranksep: 100 })
  for (const { id, width, height } of nodes) graph.setNode(id, { width, height })
  for (const { source, target } of edges) graph.setEdge(source, target, {})
  layout(graph)

  const placed = nodes.map((node) => {
    const { x, y, width, height } = graph.node(node.id)
    // Without `measured`, every refresh would drop the arrows until the node was measured again, which may be never.
    return { ...node, measured: { width, height }, position: { x: x - width / 2, y: y - height / 2 } }
  })
  return { nodes: placed, edges, height: Math.max(...placed.map(({ position, height }) => position.y + height!)) }
}
