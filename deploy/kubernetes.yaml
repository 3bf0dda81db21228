# What a docsim job needs in its namespace: an account with which the driver starts executors, and a volume that all
# pods share. Choose a storage class that offers ReadWriteMany.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: docsim
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: docsim
rules:
  - apiGroups: [""]
    resources: [pods, services, configmaps, persistentvolumeclaims]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: docsim
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: docsim}
subjects:
  - {kind: ServiceAccount, name: docsim}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: docsim-data
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 50Gi
