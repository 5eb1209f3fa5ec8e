package org.parley.web.internal.compiler;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Set;
import org.teavm.callgraph.CallGraphNode;
import org.teavm.dependency.AbstractDependencyListener;
import org.teavm.dependency.DependencyAgent;
import org.teavm.model.MethodReference;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/**
 * Tells TeaVM that class initialisers, {@code toString}, {@code equals}, {@code hashCode} and {@code compareTo} never wait for the store or a server.
 *
 * <p>TeaVM makes a coroutine of each method from which a wait can be reached, and to its eye every stream reaches one. Through these that
 * spreads to nearly all code, up to the array copy by which coroutines grow their stack, which then recurses for ever. There is no setting for
 * this, so their callers are taken out of its call graph.
 */
public final class NeverWaiting extends AbstractDependencyListener implements TeaVMPlugin {
    private static final Set<String> METHODS = Set.of("<clinit>", "toString", "equals", "hashCode", "compareTo");

    @Override
    public void install(TeaVMHost host) {
        host.add(this);
    }

    @Override
    public void completing(DependencyAgent agent) {
        for (MethodReference method : agent.getReachableMethods()) {
            CallGraphNode node = agent.getCallGraph().getNode(method);
            if (node != null && METHODS.contains(method.getName())) {
                forgetCallers(node);
            }
        }
    }

    private static void forgetCallers(CallGraphNode node) {
        try {
            for (String name : List.of("singleCaller", "callerCallSites")) {
                Field field = node.getClass().getDeclaredField(name);
                field.setAccessible(true);
                field.set(node, null);
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This release of TeaVM keeps its call graph in another way.", e);
        }
    }
}
