package io.millrace.core.plugin;

import io.millrace.api.MillraceException;
import io.millrace.api.Plugin;
import io.millrace.api.connection.ConnectionInfo;
import io.millrace.api.connection.ConnectionManager;
import io.millrace.api.flow.ComponentInfo;
import io.millrace.api.flow.Destination;
import io.millrace.api.flow.Source;
import io.millrace.api.flow.Transformation;
import io.millrace.api.task.Enumerator;
import io.millrace.api.task.Task;
import io.millrace.api.task.TaskInfo;
import io.millrace.core.model.Step;
import io.millrace.core.setting.SettingsSpec;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One type of step, as its plugin class declares it: id, name, role and settings. It also creates instances and calls
 * plugin code safely. Reading the declaration runs none of the plugin's code.
 */
public final class PluginType {
    private static final Pattern ID = Pattern.compile("[a-z0-9]+([.-][a-z0-9]+)*");

    private final Declaration declaration;
    private final Role role;
    private final Info info;
    private final @Nullable PluginJar jar;
    private final @Nullable ClassLoader loader;

    private final @Nullable Plugin<?> instance;
    private volatile @Nullable Class<?> implementation;
    private @Nullable SettingsSpec settings;

    record Info(String id, String name, String description, String icon) {}

    /** What the catalog needs of a plugin. {@link PluginIndex} stores it, so that the class need not be loaded. */
    record Declaration(String className, Role role, Info info) {}

    private PluginType(
            Declaration declaration,
            @Nullable ClassLoader loader,
            @Nullable PluginJar jar,
            @Nullable Plugin<?> instance) {
        this.declaration = declaration;
        this.role = declaration.role();
        this.info = declaration.info();
        this.loader = loader;
        this.instance = instance;
        this.jar = jar;
    }

    private static PluginType loaded(
            Class<?> implementation, Role role, Info info, @Nullable PluginJar jar, @Nullable Plugin<?> instance) {
        PluginType type = new PluginType(new Declaration(implementation.getName(), role, info), null, jar, instance);
        type.implementation = implementation;
        return type;
    }

    private PluginType checked() {
        // Reading the settings is the slowest part of loading, so it is deferred for built-in plugins, which are known
        // to be valid.
        if (jar == null || !isOwnCode()) {
            settings();
        }
        if (!ID.matcher(info.id()).matches()) {
            throw new MillraceException("The id of " + declaration.className()
                    + " must be lower-case words joined by hyphens or dots, as in \"hello-world\".");
        }
        return this;
    }

    private static SettingsSpec declaredSettings(Class<?> implementation) {
        return SettingsSpec.of(settingsRecord(implementation)
                .orElseThrow(() -> new MillraceException(implementation.getName()
                        + " does not name its settings record, as in \"implements Task<Settings>\".")));
    }

    /** Reads a plugin's declaration, or throws a {@link MillraceException} that tells its author what is wrong. */
    static PluginType of(Class<?> implementation, @Nullable PluginJar jar) {
        Role role = roleOf(implementation);
        return loaded(implementation, role, infoOf(implementation, role), jar, null)
                .checked();
    }

    /** Returns a type that has been checked before. Its class is loaded when it is first needed. */
    static PluginType declared(Declaration declaration, ClassLoader loader, PluginJar jar) {
        return new PluginType(declaration, loader, jar, null);
    }

    static PluginType ofInstance(String id, Plugin<?> instance) {
        Role role = roleOf(instance.getClass());
        Info declared = infoOf(instance.getClass(), role);
        Info info = new Info(id, declared.name(), declared.description(), declared.icon());
        return loaded(instance.getClass(), role, info, null, instance).checked();
    }

    static PluginType ofCore(Class<?> implementation, Role role) {
        return loaded(implementation, role, infoOf(implementation, role), null, null);
    }

    private static Role roleOf(Class<?> type) {
        if (Task.class.isAssignableFrom(type)) {
            return Role.TASK;
        }
        if (Enumerator.class.isAssignableFrom(type)) {
            return Role.FOREACH;
        }
        if (ConnectionManager.class.isAssignableFrom(type)) {
            return Role.CONNECTION;
        }
        if (Source.class.isAssignableFrom(type)) {
            return Role.SOURCE;
        }
        if (Transformation.class.isAssignableFrom(type)) {
            return Role.TRANSFORMATION;
        }
        if (Destination.class.isAssignableFrom(type)) {
            return Role.DESTINATION;
        }
        throw new MillraceException(type.getName()
                + " must implement Task, Enumerator, ConnectionManager, Source, Transformation or Destination.");
    }

    private static Info infoOf(Class<?> type, Role role) {
        ComponentInfo component = type.getAnnotation(ComponentInfo.class);
        if (role.isComponent() && component != null) {
            return new Info(component.id(), component.name(), component.description(), component.icon());
        }
        ConnectionInfo connection = type.getAnnotation(ConnectionInfo.class);
        if (role == Role.CONNECTION) {
            if (connection == null) {
                throw new MillraceException(type.getName() + " lacks its @ConnectionInfo.");
            }
            return new Info(connection.id(), connection.name(), connection.description(), connection.icon());
        }
        TaskInfo task = type.getAnnotation(TaskInfo.class);
        if (!role.isComponent() && task != null) {
            return new Info(task.id(), task.name(), task.description(), task.icon());
        }
        throw new MillraceException(
                type.getName() + " lacks its " + (role.isComponent() ? "@ComponentInfo." : "@TaskInfo."));
    }

    private static Optional<Class<? extends Record>> settingsRecord(Class<?> type) {
        List<Type> supertypes = new ArrayList<>(List.of(type.getGenericInterfaces()));
        if (type.getGenericSuperclass() != null) {
            supertypes.add(type.getGenericSuperclass());
        }
        for (Type supertype : supertypes) {
            Class<?> raw =
                    (Class<?>) (supertype instanceof ParameterizedType generic ? generic.getRawType() : supertype);
            if (!Plugin.class.isAssignableFrom(raw)) {
                continue;
            }
            if (supertype instanceof ParameterizedType generic
                    && generic.getActualTypeArguments()[0] instanceof Class<?> argument
                    && argument.isRecord()) {
                return Optional.of(argument.asSubclass(Record.class));
            }
            return settingsRecord(raw);
        }
        return Optional.empty();
    }

    public String id() {
        return info.id();
    }

    public String name() {
        return info.name();
    }

    public String description() {
        return info.description();
    }

    /** Returns the other words and phrases by which a search finds it. */
    public List<String> keywords() {
        if (role.isComponent()) {
            return List.of(implementation().getAnnotation(ComponentInfo.class).keywords());
        }
        TaskInfo task = implementation().getAnnotation(TaskInfo.class);
        return task == null ? List.of() : List.of(task.keywords());
    }

    /** Returns the icon's resource name or, for a type of the core, its name in our icon set. */
    public String iconName() {
        return info.icon();
    }

    /** Reads the SVG beside the plugin's class, if it has one that can be read. */
    public Optional<byte[]> iconSvg() {
        try (InputStream svg = info.icon().isEmpty() ? null : implementation().getResourceAsStream(info.icon())) {
            return svg == null ? Optional.empty() : Optional.of(svg.readAllBytes());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    public Role role() {
        return role;
    }

    /** Returns the class that a connection of this type opens; {@code Void} for any other step. */
    public Class<?> provides() {
        return role == Role.CONNECTION
                ? implementation().getAnnotation(ConnectionInfo.class).provides()
                : Void.class;
    }

    /** Returns the names of a component's inputs. */
    public List<String> inputs() {
        if (role == Role.TRANSFORMATION) {
            return List.of(implementation().getAnnotation(ComponentInfo.class).inputs());
        }
        return role == Role.DESTINATION ? List.of("Input") : List.of();
    }

    public boolean takesAnyInputs() {
        return role == Role.TRANSFORMATION
                && implementation().getAnnotation(ComponentInfo.class).anyInputs();
    }

    /** Returns the name under which the toolbox lists it with others, or "". */
    public String family() {
        return role.isComponent()
                ? implementation().getAnnotation(ComponentInfo.class).family()
                : "";
    }

    public String toolboxName() {
        return family().isEmpty() ? name() : family();
    }

    public synchronized SettingsSpec settings() {
        if (settings == null) {
            settings = declaredSettings(implementation());
        }
        return settings;
    }

    /** Makes a step of this kind, with its default settings. */
    public Step newStep(String name) {
        return Step.of(name, id()).withVersion(settings().version());
    }

    /** Returns whether a step's stored settings are of the version that {@link #settings} describes. */
    public boolean matchesVersion(Step step) {
        return step.version() == settings().version() || step.version() == Step.ANY_VERSION;
    }

    public Class<?> implementation() {
        Class<?> type = implementation;
        if (type == null) {
            try {
                type = Class.forName(declaration.className(), false, loader);
            } catch (ClassNotFoundException | LinkageError e) {
                throw new MillraceException(
                        "Cannot load " + jar().map(PluginJar::file).orElseThrow() + ". A class in it cannot be loaded: "
                                + e.getMessage() + ". Install Millrace again.");
            }
            implementation = type;
        }
        return type;
    }

    Declaration declaration() {
        return declaration;
    }

    /** Returns whether it is backed by one given instance, which another process cannot recreate. */
    public boolean isInstance() {
        return instance != null;
    }

    /** Returns the JAR that it came from; none for a type of the core or one under test. */
    public Optional<PluginJar> jar() {
        return Optional.ofNullable(jar);
    }

    /** Returns whether it came with Millrace, and not from a user's or a project's tasks folder. */
    public boolean isBuiltIn() {
        return jar == null || jar.owner() == TasksFolder.Owner.INSTALLATION;
    }

    /**
     * Returns whether it is Millrace's own code, whose settings are known to name every file and server that it uses.
     */
    public boolean isOwnCode() {
        return isBuiltIn() && declaration.className().startsWith("io.millrace.");
    }

    /** Returns whether it has declared that it changes nothing outside a run. */
    public boolean isSelfContained() {
        TaskInfo task = implementation().getAnnotation(TaskInfo.class);
        ComponentInfo component = implementation().getAnnotation(ComponentInfo.class);
        return (task != null && task.selfContained()) || (component != null && component.selfContained());
    }

    /** Returns whether it is a task that does nothing but make the assignments in its settings. */
    public boolean onlyAssigns() {
        TaskInfo task = implementation().getAnnotation(TaskInfo.class);
        return task != null && task.selfContained() && task.onlyAssigns();
    }

    /** Returns whether it is a task that reports each of its side effects to the engine. */
    public boolean declaresSideEffects() {
        TaskInfo task = implementation().getAnnotation(TaskInfo.class);
        return task != null && task.declaresSideEffects();
    }

    /** Makes an instance, which takes the records that {@link #settings} binds. */
    @SuppressWarnings("unchecked")
    public Plugin<Record> newInstance() {
        return call(() -> (Plugin<Record>)
                (instance == null ? implementation().getConstructor().newInstance() : instance));
    }

    /** Code of a plugin. */
    @FunctionalInterface
    public interface PluginCall<T extends @Nullable Object> {
        T call() throws Exception;
    }

    /** Code of a plugin that returns nothing. */
    @FunctionalInterface
    public interface PluginAction {
        void run() throws Exception;
    }

    /**
     * Runs the plugin's code with its class loader as the context one. Whatever it throws comes out as a {@link
     * MillraceException}, or as a {@link java.util.concurrent.CancellationException}.
     */
    public <T extends @Nullable Object> T call(PluginCall<T> code) {
        Thread thread = Thread.currentThread();
        ClassLoader outer = thread.getContextClassLoader();
        thread.setContextClassLoader(implementation().getClassLoader());
        try {
            return code.call();
        } catch (Throwable thrown) {
            throw PluginExceptionTranslator.translate(thrown, this);
        } finally {
            thread.setContextClassLoader(outer);
        }
    }

    /** As {@link #call}. */
    public void run(PluginAction code) {
        call(() -> {
            code.run();
            return true;
        });
    }
}
