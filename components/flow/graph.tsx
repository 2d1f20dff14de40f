import '@xyflow/react/dist/style.css'
import './graph.css'
import { Background, Controls, ReactFlow } from '@xyflow/react'
import { useMemo, type ReactNode } from 'react'
import type { Flow } from '@/lib/connector/flow'
import { layOut } from './layout'
import { NODE_TYPES } from './nodes'

const FIT = { maxZoom: 1, padding: '20px' } as const
const [MIN_HEIGHT, MAX_HEIGHT, MARGINS] = [288, 1400, 120]

export function Graph({ connectors }: Pick<Flow, 'connectors'>): ReactNode {
  const { nodes, edges, height } = useMemo(() => layOut(connectors), [connectors])
  return (
    <div
      className="max-sm:max-h-[70vh]"
      style={{ height: Math.min(MAX_HEIGHT, Math.max(MIN_HEIGHT, height + MARGINS)) }}
    >
      <ReactFlow
        key={nodes.length}
        className="flow-graph"
        aria-label="Flow picture"
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        fitView
        fitViewOptions={FIT}
        minZoom={0.1}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        zoomOnScroll={false}
        preventScrolling={false}
      >
        <Background />
        <Controls showInteractive={false} orientation="horizontal" fitViewOptions={FIT} />
      </ReactFlow>
    </div>
  )
}
