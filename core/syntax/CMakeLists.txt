kernelpad_layer(syntax HOT USES support)
