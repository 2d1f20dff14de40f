import '@xyflow/react/dist/style.css'
import './graph.css'
import { Background, Controls, ReactFlow } from '@xyflow/react'
import { useMemo, useSyncExternalStore, type ReactNode } from 'react'
import type { Flow } from '@/lib/contract/schemas/flow'
import { inOneColumn, layOut } from './layout'
import { NODE_TYPES } from './nodes'

const FIT = { maxZoom: 1, padding: '20px' } as const
const [MIN_HEIGHT, MAX_HEIGHT, MARGINS] = [288, 1400, 120]

/** The lanes beside a column are no nodes, so they need room of their own. */
const COLUMN_FIT = { maxZoom: 1, padding: { x: '38px', y: '12px' } } as const
const COLUMN_MARGINS = 56
/** Below this, a source, a topic and a sink do not fit side by side in readable type. */
const NARROW = '(width < 56rem)'

function onResize(listener: () => void): () => void {
  const query = matchMedia(NARROW)
  query.addEventListener('change', listener)
  return () => query.removeEventListener('change', listener)
}

export function Graph({ connectors }: Pick<Flow, 'connectors'>): ReactNode {
  const narrow = useSyncExternalStore(onResize, () => matchMedia(NARROW).matches)
  const { nodes, edges, height } = useMemo(() => {
    const picture = layOut(connectors)
    return narrow ? inOneColumn(picture) : picture
  }, [connectors, narrow])
  return (
    <div
      style={{
        height: narrow ? height + COLUMN_MARGINS : Math.min(MAX_HEIGHT, Math.max(MIN_HEIGHT, height + MARGINS)),
      }}
    >
      <ReactFlow
        key={`${nodes.length} ${narrow}`}
        className={narrow ? 'flow-graph flow-column' : 'flow-graph'}
        aria-label="Flow picture"
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        fitView
        fitViewOptions={narrow ? COLUMN_FIT : FIT}
        panOnDrag={!narrow}
        zoomOnPinch={!narrow}
        zoomOnDoubleClick={!narrow}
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
        {!narrow && <Controls showInteractive={false} orientation="horizontal" fitViewOptions={FIT} />}
      </ReactFlow>
    </div>
  )
}
